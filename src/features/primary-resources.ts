/** The resources that every view shows, in display order. */
export const PRIMARY_RESOURCES = ['cpus', 'mem'];
