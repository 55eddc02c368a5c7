import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { UserError } from '../errors.ts';
import { packagePath } from '../package.ts';
import { analysisRoutes } from './analysis-routes.ts';
import { isLoopback, type Site } from './site.ts';

const SELF = ["'self'"];

export function createApp(site: Site): Hono {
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
  );
  // Another site could otherwise point its own name at this machine, and read the corpus through the user's browser.
  app.use(async (c, next) => {
    if (site.loopback && !isLoopback(new URL(c.req.url).hostname))
      throw new HTTPException(403, { message: 'This server answers only as localhost.' });
    await next();
  });
  app.route('/', analysisRoutes(site));
  app.get('*', serveStatic({ root: packagePath('dist/web') }));
  app.notFound((c) => c.json({ error: 'There is nothing here. /api/openapi.json lists the routes.' }, 404));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return c.json({ error: error.message }, error.status);
    if (error instanceof UserError) return c.json({ error: error.message }, 400);
    console.error(error);
    return c.json({ error: 'The server failed. Its log says why.' }, 500);
  });
  return app;
}
