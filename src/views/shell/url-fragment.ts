function removeUrlFragment(): void {
  if (location.hash) history.replaceState(history.state, '', location.pathname + location.search);
}

/**
 * Keeps the URL free of a fragment. No view uses one, and `#token=…` reaches the page when a sign-in link is opened in a
 * browser that is already signed in. Call it before the router is created, so that the router never reads the token.
 */
export function startRemovingUrlFragments(): void {
  removeUrlFragment();
  // A fragment-only navigation fires `popstate`, where the router reads the URL, before `hashchange`.
  addEventListener('popstate', removeUrlFragment);
}
