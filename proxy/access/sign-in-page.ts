/** The only page that is served without authentication. It contains no cluster data and loads no dashboard asset. */
import { html } from 'hono/html';

export const SIGN_IN_SCRIPT = `function signInFromLink() {
  const token = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, '', location.pathname + location.search);
  const [form] = document.forms;
  form.token.value = decodeURIComponent(token);
  form.submit();
}
addEventListener('hashchange', signInFromLink);
signInFromLink();
`;

export const SIGN_IN_STYLE = `body { display: grid; place-items: center; min-height: 90vh; margin: 0; font: 1rem/1.5 system-ui, sans-serif }
form { display: grid; gap: 0.5rem; width: min(22rem, 100vw - 2rem) }
h1 { margin: 0 0 0.75rem; font-size: 1.5rem; letter-spacing: -0.02em }
p { margin: 0; font-size: 0.875rem }
input, button { padding: 0.5rem 0.75rem; border: 1px solid #8a8f98; border-radius: 0.5rem; font: inherit }
button { margin: 0.25rem 0; border-color: transparent; background: #0f766e; color: #fff; font-weight: 600; cursor: pointer }
[role='alert'] { color: #b91c1c }
@media (prefers-color-scheme: dark) { [role='alert'] { color: #fca5a5 } }
`;

export const renderSignInPage = async (signInPath: string, returnPath: string, isRejected: boolean): Promise<string> =>
  html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <title>Sign in · Vacancy</title>
    <link rel="stylesheet" href="${signInPath}.css">
    <script src="${signInPath}.js" defer></script>
  </head>
  <body>
    <main>
      <form method="post" action="${signInPath}${returnPath}">
        <h1>Sign in to Vacancy</h1>
        <label for="token">Access token</label>
        <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
        ${isRejected && html`<p role="alert">That is not the access token. It may have been replaced.</p>`}
        <button>Sign in</button>
        <p>Whoever runs this server has the token.</p>
      </form>
    </main>
  </body>
</html>
`;
