// Builds `connect()` as one module for browsers, which the server offers to other pages as client.js.
export default {
  build: {
    lib: { entry: 'client/index.ts', formats: ['es'], fileName: 'client' },
    outDir: 'dist/web',
    emptyOutDir: false,
    rolldownOptions: { output: { minify: true } },
  },
};
