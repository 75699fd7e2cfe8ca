import { defineComponent, definePlugin } from '@rowmill/core';
import { camelCased } from '@rowmill/core/advanced';
import own from '@rowmill/http/package.json' with { type: 'json' };
import { httpOptions, jsonOptionsOf, restOptions } from './options.js';
import { traitsOf } from './rest/traits.js';

const variables = ['auth.token_env', 'auth.username_env', 'auth.password_env', 'auth.value_env'];
const incidental = ['auth', 'headers', 'timeout', 'retries', 'max_retry_after', 'requests_per_second'];

const storage = defineComponent({
  options: httpOptions,
  variables,
  incidental,
  async create(options, context) {
    const { HttpFileSystem } = await import('./files/http-file-system.js');
    return new HttpFileSystem({ ...camelCased(options), environment: (name) => context.environment(name) });
  },
});

/**
 * The plugin that lets pipeline files read `http://` and `https://` paths, and gives them the source `rest`. Add it to
 * the registry of a `PipelineBuilder`. A pipeline that is written in code uses `HttpFileSystem` or `RestSource` instead.
 *
 * @example
 * import http from '@rowmill/http';
 * const registry = new Registry([files, json, http]);
 */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  storages: { http: storage, https: storage },
  sources: {
    rest: defineComponent({
      options: restOptions,
      variables,
      incidental,
      traits: traitsOf,
      format: (options) => ({ type: 'json', ...jsonOptionsOf(options) }),
      async create(options, context) {
        const { RestSource } = await import('./rest/rest-source.js');
        const reader = await context.reader();
        return new RestSource(
          { ...camelCased(options), environment: (name) => context.environment(name) },
          () => reader,
        );
      },
    }),
  },
});
