import type { ReactNode } from 'react';
import { Anchor } from '../../components/anchor.tsx';
import { PageHeading } from '../../components/layout.tsx';
import { buildPageHref } from '../../features/navigation.tsx';

export const NotFound = ({ title, children }: { title: string; children: ReactNode }): ReactNode => (
  <PageHeading title={title}>
    {children}{' '}
    <Anchor href={buildPageHref('')} className="link underline">
      See every cluster
    </Anchor>
  </PageHeading>
);

export const NotFoundPage = (): ReactNode => <NotFound title="There is no such page">Check the address.</NotFound>;
