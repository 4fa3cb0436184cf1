export { choices } from './choices.ts';
export { filterSuggestions } from './filter.ts';
export { hosts } from './hosts.ts';
