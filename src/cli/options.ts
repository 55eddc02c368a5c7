import { Option } from 'commander';

export const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description}; may be repeated`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);

export const whereOption = (): Option => repeatable('--where <filter>', 'keep what a filter chooses, as in year=2019');
