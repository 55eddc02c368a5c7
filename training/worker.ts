import { fileURLToPath } from 'node:url';
import { PythonWorker } from '../src/python/bridge.ts';
import { pythonPath } from '../src/python/environment.ts';

const ENVIRONMENT = {
  OMP_NUM_THREADS: '1',
  TOKENIZERS_PARALLELISM: 'false',
  // These keep glibc from handing every large array back to the system, only to fault it in again.
  MALLOC_MMAP_MAX_: '0',
  MALLOC_TRIM_THRESHOLD_: '8000000000',
};

/** Starts a script of training/workers on one core. It is never restarted, since that would lose what it has learnt. */
export function startWorker(name: string, parameters: object = {}): Promise<PythonWorker> {
  const script = fileURLToPath(new URL(`workers/${name}.py`, import.meta.url));
  const limits = { timeoutSeconds: Infinity, restarts: 0 };
  return PythonWorker.start({ python: pythonPath(), script, parameters, environment: ENVIRONMENT, ...limits });
}
