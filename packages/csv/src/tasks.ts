import { tasksOf } from '@rowmill/core/advanced';

export const csvTask = tasksOf({
  url: () => new URL('./csv.worker.js', import.meta.url),
  load: () => import('./csv.worker.js'),
});
