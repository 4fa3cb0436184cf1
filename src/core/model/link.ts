/** The parameters of a link, an HTTP request or a command, before parsing. Repeated parameters are joined by commas. */
export type Params = Readonly<Record<string, string | undefined>>;

export type ViewName = 'overview' | 'capacity' | 'fit' | 'tenants' | 'nodes' | 'partitions' | 'pending' | 'what-if';

/** A link to one view of a cluster. */
export interface Link {
  view: ViewName;
  params: Params;
}
