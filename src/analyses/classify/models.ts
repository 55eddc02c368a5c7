import { loadClassifier, SHIPPED, SHIPPED_PATH } from '../../learn/classify/model-file.ts';
import type { Resources } from '../frame/resources.ts';

export function openClassifier(name: string, resources: Resources): ReturnType<typeof loadClassifier> {
  return loadClassifier(name === SHIPPED ? SHIPPED_PATH : resources('model', name));
}
