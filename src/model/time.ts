import * as z from 'zod';

/** ISO 8601, in UTC. */
export const timeSchema = z.iso.datetime();
