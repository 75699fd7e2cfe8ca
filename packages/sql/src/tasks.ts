import { tasksOf } from '@rowmill/core/advanced';

export const sqlTask = tasksOf({
  url: () => new URL('./sql.worker.js', import.meta.url),
  load: () => import('./sql.worker.js'),
});
