import own from './package.json' with { type: 'json' };

export default {
  workspaces: {
    '.': {
      entry: [
        'scripts/*',
        'bench/{count-rows,duckdb,make-orders,make-shape,serve}.js',
        'bench/*.cjs',
        'examples/**/*.js',
        'test/**/*.test.ts',
        'test/choose-suites.cjs',
        'test/faults/{sweep,kills}.js',
      ],
      ignore: ['test/fixtures/application/**'],
      // They are the packages' own, repeated for an install from git. check-imports.js holds the two lists together.
      ignoreDependencies: [...Object.keys(own.dependencies), 'publint'],
    },
    'packages/*': {
      entry: [
        'src/*.worker.ts',
        'src/thread-entry.cts',
        'src/**/*.bundled.{ts,cts}',
        'assembly/*.ts',
        'test/*.test.ts',
      ],
    },
    'packages/cli': {
      entry: ['src/main.ts', 'test/*.test.ts'],
      ignore: ['template/**'],
      // The command provides these to users' modules.
      ignoreDependencies: ['@rowmill/schema', '@rowmill/testkit'],
    },
  },
  ignoreBinaries: ['openssl', 'soffice', 'taskset', 'mount', 'umount'],
  ignoreExportsUsedInFile: { interface: true, type: true },
  exclude: ['optionalPeerDependencies'],
};
