import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import files from '@rowmill/files';
import parquet from '@rowmill/parquet';
import processors from '@rowmill/processors';
import sql from '@rowmill/sql';

/** The plugins that come with the command. It knows them only by their manifests. */
export function builtInRegistry(): Registry {
  return new Registry([files, csv, parquet, processors, sql]);
}
