import type { Terminology } from '../../messages/terminology.ts';

export const formatUnknownTenants = ({ tenant }: Terminology): string => `The list of ${tenant[1]} is unknown`;
