import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { ResourceKind } from '../commands/resources.ts';
import { ANALYSIS_NAMES, type AnalysisName } from '../library/registry.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { packagePath, version } from '../package.ts';
import { askForKey } from './access-key.ts';
import type { Download } from './download.ts';
import { failureOf, Refusal, refuse, withTexts } from './failure.ts';
import { guard } from './guards.ts';
import { openApiDocument } from './openapi/document.ts';
import { localeIn } from './parameters.ts';
import { analysisRoutes } from './routes/analyses.ts';
import { declarationRoute } from './routes/declarations.ts';
import { dictionaryRoutes } from './routes/dictionaries.ts';
import { documentRoutes } from './routes/document.ts';
import { exportRoute } from './routes/export.ts';
import { judgementRoutes } from './routes/judgements.ts';
import { reviewRoutes } from './routes/review.ts';
import { subcorpusRoutes } from './routes/subcorpora.ts';
import { type Site, withoutPaths } from './site.ts';
import { UPLOAD_LIMITS } from './uploads/upload.ts';

const SELF = ["'self'"];

/** What `GET /api` says. */
export interface About {
  version: string;
  corpora: string[];
  analyses: AnalysisName[];
  /** The names that options may give, by kind. */
  resources: Partial<Record<ResourceKind, string[]>>;
  /** The corpus of invented filings, if there is one. */
  sample?: string;
  writable: boolean;
  loopback: boolean;
  uploadLimits: typeof UPLOAD_LIMITS;
}

function about({ corpora, files, sample, writable, loopback }: Site): About {
  const resources = Object.fromEntries(Object.entries(files).map(([kind, named]) => [kind, Object.keys(named)]));
  const names = { corpora: Object.keys(corpora), analyses: ANALYSIS_NAMES, resources };
  return { version, ...names, sample, writable, loopback, uploadLimits: UPLOAD_LIMITS };
}

function answerFailure(site: Site, error: Error, c: Context): Response {
  // The rest of a refused body is not read, so its connection cannot carry another request.
  if (c.req.raw.body) c.header('Connection', 'close');
  // The fault may be the locale itself.
  const locale = c.req.query('locale')?.toLowerCase() === 'pt' ? 'pt' : 'en';
  if (!(error instanceof UserError)) {
    console.error(error);
    return c.json(failureOf(messages.serverFailed(), locale), 500);
  }
  const { status = 400, place = {} } = error instanceof Refusal ? error : {};
  const failure = { ...failureOf(error.detail, locale), ...place };
  return c.json(
    withTexts(failure, (text) => withoutPaths(site, text)),
    status,
  );
}

/** `downloads` is the caller's, who stops them at the end. */
export function createApp(site: Site, uploads = new Hono(), downloads = new Set<Download>()): Hono {
  const app = new Hono();
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: SELF,
        imgSrc: [...SELF, 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        frameAncestors: ["'none'"],
        formAction: SELF,
      },
    }),
    ...(site.key ? [askForKey(site.key)] : []),
    guard(site),
    async (c, next) => {
      await next();
      // An asset's name changes with its content.
      c.res.headers.set(
        'Cache-Control',
        c.res.ok && c.req.path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      );
    },
  );
  app.get('/api', (c) => c.json(about(site)));
  app.get('/api/openapi.json', async (c) => c.json(await openApiDocument(localeIn(c))));
  for (const routes of [
    judgementRoutes(site),
    dictionaryRoutes(site),
    reviewRoutes(site),
    subcorpusRoutes(site),
    documentRoutes(site),
    uploads,
    declarationRoute(),
    exportRoute(site, { downloads }),
    analysisRoutes(site),
  ])
    app.route('/', routes);
  app.get('*', serveStatic({ root: packagePath('dist/web') }));
  app.notFound(() => refuse(404, messages.noRoute()));
  app.onError((error, c) => answerFailure(site, error, c));
  return app;
}
