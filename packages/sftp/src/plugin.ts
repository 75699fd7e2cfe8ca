import { defineComponent, definePlugin } from '@rowmill/core';
import own from '@rowmill/sftp/package.json' with { type: 'json' };
import { sftpOptions } from './options.js';

const VARIABLES = ['private_key_env', 'passphrase_env', 'password_env'];

/**
 * The plugin that lets pipeline files read and write `sftp://` paths. Add it to the registry of a `PipelineBuilder`. A
 * pipeline that is written in code uses `SftpFileSystem` instead.
 */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  storages: {
    sftp: defineComponent({
      options: sftpOptions,
      variables: VARIABLES,
      incidental: [...VARIABLES, 'private_key', 'host_key', 'known_hosts', 'timeout'],
      async create(options, context) {
        const [{ SftpFileSystem }, { localPath, readKey }] = await Promise.all([
          import('./sftp-file-system.js'),
          import('./login.js'),
        ]);
        const valueOf = (variable?: string) => variable && context.environment(variable);
        const { private_key: keyFile, known_hosts: knownHosts } = options;
        const open = async () =>
          new SftpFileSystem({
            hostKey: options.host_key,
            knownHosts: knownHosts && localPath(knownHosts, context.folder),
            timeout: options.timeout,
            privateKey: keyFile ? await readKey(keyFile, context.folder) : valueOf(options.private_key_env),
            passphrase: valueOf(options.passphrase_env),
            password: valueOf(options.password_env),
          });
        return context.shared(`sftp ${JSON.stringify(options)}`, open, (storage) => storage.close());
      },
    }),
  },
});
