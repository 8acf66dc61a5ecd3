services:
  mazemind:
    build: .
    ports:
      - "3000:3000"
    environment:
      REDIS_URL: redis://redis
      # The address in invitations and QR codes. A container cannot see its machine's own.
      MAZEMIND_PUBLIC_URL: ${MAZEMIND_PUBLIC_URL:-}
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:7
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  games:
