import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { PythonWorker } from '../python/bridge.ts';
import { installPackages, pythonPath, workerScript } from '../python/environment.ts';
import { PythonError, PythonMissing } from '../python/process.ts';
import { mapArrays, unpack } from './packing.ts';

/** XGBoost's makers publish the small CPU build for Linux and Windows only. */
export const REQUIREMENTS = [
  'scikit-learn~=1.9',
  process.platform === 'darwin' ? 'xgboost~=3.2' : 'xgboost-cpu~=3.2',
  'gensim~=4.4',
];
const SET_UP = 'Run "cvmcorpus setup learn".';

/** The worker of workers/learn.py, which is started by the first call. */
export class Python {
  private worker?: Promise<PythonWorker>;

  /** Calls a method of the worker. Typed arrays go to it as files, since they can be larger than a string may be. */
  async call<Result>(method: string, parameters: object = {}): Promise<Result> {
    const folder = mkdtempSync(join(tmpdir(), 'cvmcorpus-'));
    try {
      let files = 0;
      const sent = mapArrays(parameters, (dtype, bytes) => {
        const file = join(folder, String(files++));
        writeFileSync(file, bytes);
        return { dtype, file };
      });
      this.worker ??= PythonWorker.start({
        python: pythonPath(),
        script: workerScript('learn'),
        // Threads that spin while they wait make XGBoost many times slower on a busy machine.
        environment: { OMP_WAIT_POLICY: 'PASSIVE' },
        timeoutSeconds: Infinity,
        restarts: 0,
      });
      return unpack(await (await this.worker).call(method, sent as object)) as Result;
    } catch (error) {
      throw explained(error, method);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  fit<State>(method: string, examples: object, parameters: object): Promise<State> {
    return this.call(method, { examples, ...parameters });
  }

  async close(): Promise<void> {
    await (await this.worker?.catch(() => undefined))?.close();
  }
}

function explained(error: unknown, method: string): unknown {
  if (error instanceof PythonMissing) return new UserError(`${error.message} ${SET_UP}`);
  if (!(error instanceof PythonError)) return error;
  if (error.kind !== 'ModuleNotFoundError')
    return new UserError(`Python could not fit ${method} to these examples (${error.message}).`);
  const remedy = process.env.CVMCORPUS_PYTHON
    ? `Install ${REQUIREMENTS.join(', ')} there, or unset CVMCORPUS_PYTHON. Then: ${SET_UP}`
    : SET_UP;
  return new UserError(`${pythonPath()} lacks a package that this needs (${error.message}). ${remedy}`);
}

/** Installs the libraries, unless `CVMCORPUS_PYTHON` names a Python to use, and returns their versions once they load. */
export async function setUpLearning(base?: string): Promise<Record<string, string>> {
  if (!process.env.CVMCORPUS_PYTHON) await installPackages(REQUIREMENTS, base);
  const python = new Python();
  return python.call<Record<string, string>>('versions').finally(() => python.close());
}
