/** One row of a parameter table, from which flags, route validation and OpenAPI are generated. */
export interface Parameter {
  name: string;
  /** The placeholder for the value in help text; null for a boolean switch. */
  valueName: string | null;
  description: string;
  isRepeatable?: boolean;
}

/** A request parameter that only one scheduler has, and the part of the request that it sets. */
export type AdapterParameter = Parameter &
  (
    | {
        /** Adds its name to `Requester.options`. */
        target: 'option';
        label: string;
        conflictsWith?: string;
        /** The option is on by default if the task requests this resource. */
        impliedByResource?: string;
      }
    | { target: 'overhead'; resource: string }
    | { target: 'ports' | 'fixedPorts' }
  );
