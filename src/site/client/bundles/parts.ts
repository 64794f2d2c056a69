import { createDeferredRenderer } from '../../markup/deferred.ts';
import { handOver } from '../site-data.ts';

handOver(createDeferredRenderer());
