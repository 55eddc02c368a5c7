import type { Command } from 'commander';
import type { Task } from '../analyses/extraction/task.ts';
import type { Result } from '../analyses/frame/analysis.ts';
import { addOutputOptions, emit, formatOf, type OutputOptions } from './output.ts';

const GROUPS = {
  entities: {
    about: 'train, test and apply taggers of named entities',
    load: () => import('../analyses/extraction/entity-tasks.ts'),
    train: 'learn entities from a BIO file, and save the model',
    evaluate: 'score a model on a BIO file, as seqeval does',
    experiment: 'compare ratios of synthetic sentences, over several seeds',
  },
  validity: {
    about: 'train and test classifiers that tell valid triples',
    load: () => import('../analyses/extraction/validity-tasks.ts'),
    train: 'learn from a table of judged triples, and save the model',
    evaluate: 'score a model on a table of judged triples',
    experiment: 'compare sets of features and learners by cross-validation',
  },
};

/** The options of a group are loaded only if it is `wanted`, since that takes time. */
export async function registerExtraction(program: Command, wanted: string[]): Promise<void> {
  for (const [name, group] of Object.entries(GROUPS)) {
    const parent = program.command(name).description(group.about);
    if (!wanted.includes(name)) continue;
    const tasks = await group.load();
    for (const task of ['train', 'evaluate', 'experiment'] as const)
      await configureTask(parent.command(task).description(group[task]), tasks[task] as unknown as Task);
    if (name === 'entities') (await import('./entities.ts')).registerTagging(parent);
  }
}

async function configureTask(command: Command, task: Task): Promise<void> {
  const { parametersOf } = await import('../analyses/frame/parameters.ts');
  const { optionOf } = await import('./analysis.ts');
  for (const parameter of parametersOf(task.options)) {
    if (parameter.name === 'file') command.argument('<file>', parameter.description);
    else command.addOption(optionOf(parameter).makeOptionMandatory(parameter.required));
  }
  addOutputOptions(command).action(async (file: string, { format, out, ...options }: OutputOptions) => {
    const chosen = formatOf({ format, out });
    const result = await task.run({ ...options, file }, console.error);
    const { rows, ...notes } = result;
    if (chosen === 'json') return emit(`${JSON.stringify(result)}\n`, out);
    if (chosen === 'table')
      return emit((await import('./terminal.ts')).terminalResult(result as unknown as Result), out);
    const { columnsOf, formatTable } = await import('../export/table.ts');
    emit(await formatTable({ columns: columnsOf(rows), rows, notes }, chosen), out);
  });
}
