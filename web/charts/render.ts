/** Vega, which is most of the page's weight and so is loaded apart. Its interpreter needs no `eval`. */
import { Error as ERRORS_ONLY, logger, parse, View } from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';

export function viewOf(spec: TopLevelSpec, container: HTMLElement): View {
  const compiled = compile(spec, { logger: logger(ERRORS_ONLY) }).spec;
  return new View(parse(compiled, undefined, { ast: true }), {
    container,
    expr: expressionInterpreter,
    renderer: 'svg',
    logLevel: ERRORS_ONLY,
  });
}
