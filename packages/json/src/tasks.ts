import { tasksOf } from '@rowmill/core/advanced';

export const jsonTask = tasksOf({
  url: () => new URL('./json.worker.js', import.meta.url),
  load: () => import('./json.worker.js'),
});
