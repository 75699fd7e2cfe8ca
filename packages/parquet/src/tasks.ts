import { tasksOf } from '@rowmill/core/advanced';

export const parquetTask = tasksOf({
  url: () => new URL('./parquet.worker.js', import.meta.url),
  load: () => import('./parquet.worker.js'),
});
