// Makes sure that the named programs are on this machine: installs them, or says which command would.
import { spawnSync } from 'node:child_process';
import { findProgram, onPath, PROGRAMS } from './find-program.mjs';
import { run } from './shell.mjs';

function findInstaller(programs) {
  if (onPath('apt-get')) {
    const isRoot = process.getuid() === 0;
    const sudo = isRoot ? '' : 'sudo ';
    const packages = programs.map((program) => PROGRAMS[program].apt).join(' ');
    return {
      command: `${sudo}apt-get update && ${sudo}apt-get install -y ${packages}`,
      allowed: isRoot || spawnSync('sudo', ['-n', 'true']).status === 0,
    };
  }
  if (onPath('brew')) {
    return { command: programs.map((program) => `brew install ${PROGRAMS[program].brew}`).join(' && '), allowed: true };
  }
}

const missing = process.argv.slice(2).filter((program) => !findProgram(program));
if (missing.length > 0) {
  console.error(`The tests need ${missing.join(' and ')}, which this machine does not have.`);
  const install = findInstaller(missing);
  if (!install?.allowed) {
    const settings = missing.map((program) => PROGRAMS[program].setting).join(' and ');
    console.error(install ? `Install with:\n  ${install.command}` : `Install, then put the path in ${settings}.`);
    process.exit(1);
  }
  console.error(`Installing: ${install.command}`);
  run(install.command, { DEBIAN_FRONTEND: 'noninteractive' });
}
