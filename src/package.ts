/** Where this copy of etrace is installed, and which build it is. */
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { version } from '../package.json'

declare const BUILD_HASH: string | undefined

export const VERSION: string = version
/** A cache that another build wrote is not trusted, since what it holds depends on the code. */
export const BUILD = typeof BUILD_HASH === 'string' ? BUILD_HASH : 'source'

/** A file that ships with the package. This module sits one level below its root, in `src` and in `dist`. */
export const asset = (path: string): string => join(dirname(fileURLToPath(import.meta.url)), '..', path)
