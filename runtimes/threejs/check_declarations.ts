// The type checker fails here if the module does not do all that its declarations promise.
import * as written from './page/impostor.js';

export const declared: typeof import('./package/impostor.js') = written;
