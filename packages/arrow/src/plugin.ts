import { definePlugin } from '@rowmill/core';
import own from '@rowmill/arrow/package.json' with { type: 'json' };

export default definePlugin({ name: own.name, version: own.version, apiVersion: 1 });
