export default {
  roots: ['<rootDir>/packages', '<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  modulePathIgnorePatterns: ['/dist/bundle/'],
  extensionsToTreatAsEsm: ['.ts'],
  // Only tests are transformed. They import the packages as built, because worker threads need real files.
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022', parser: { syntax: 'typescript' } } }] },
  globalTeardown: '<rootDir>/test/report-left-out.js',
  testTimeout: 120_000,
  // Many tests wait on a server or a child process, so no core is kept back.
  maxWorkers: '100%',
};
