import { render } from 'preact';
import { App } from './app/app.tsx';
import { followLinks } from './app/route.ts';
import { locale } from './language/locale.ts';
import './styles/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/results.css';
import './styles/lines.css';
import './styles/views.css';

document.documentElement.lang = locale;
followLinks();
render(<App />, document.getElementById('page') as HTMLElement);
