import type { Registry } from '@rowmill/core';
import { isMapping, type Mapping } from '../mapping.js';
import type { Complain } from './check-options.js';
import { ComponentChecker } from './component-checker.js';

/** The keys of a sink that say where it is, and mean the same to a source of its type. */
const PLACE = ['type', 'path', 'storage', 'connection_url', 'connection_url_env', 'table_name', 'schema'];

/** What a replay needs beside its pipeline: the sink for `--to`, and a source that reads the pipeline's own sink. */
export function planReplay(
  { sink }: Mapping,
  to: string | undefined,
  registry: Registry,
  complain: Complain,
) {
  const { format, ...own } = isMapping(sink) ? sink : { format: undefined };
  const place = Object.fromEntries(Object.entries(own).filter(([key]) => PLACE.includes(key)));
  const { type, delimiter, header } = isMapping(format) ? format : ({ type: format } as Mapping);
  const reading = Object.entries({ type, delimiter, header }).filter(([, value]) => value !== undefined);
  let isReadable = place.path !== '-';
  const contents = new ComponentChecker(registry, () => void (isReadable = false)).check(
    registry.all('sources'),
    reading.length > 0 ? { ...place, format: Object.fromEntries(reading) } : place,
    ['sink'],
    'reader',
  );
  const checker = new ComponentChecker(registry, complain);
  return {
    to:
      to === undefined
        ? undefined
        : checker.check(
            registry.all('sinks'),
            { type: 'file', path: to, overwrite: false },
            ['--to'],
            'writer',
          ),
    contents: isReadable ? contents : undefined,
  };
}
