import { QueryClient } from '@tanstack/react-query';

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // A wall must keep polling while the browser reports offline or hidden, and the next poll is the retry.
      networkMode: 'always',
      refetchIntervalInBackground: true,
      retry: false,
      refetchOnReconnect: true,
      gcTime: 30_000,
    },
  },
});
