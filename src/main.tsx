import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './data/client.ts';
import { startPolling } from './data/status.ts';
import './components/theme.css';
import { createAppRouter } from './views/router.ts';
import { startRemovingUrlFragments } from './views/shell/url-fragment.ts';

startRemovingUrlFragments();
startPolling();
const router = createAppRouter();

// Loading the route first makes the first render the complete view.
void router.load().then(() =>
  createRoot(document.getElementById('root') as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </StrictMode>,
  ),
);
