import { engine } from '../../src/engine/engine.ts'
import { Context } from '../../src/services/context.ts'

/** A fresh call on a test journal, for tests of what lies below the commands. */
export const contextOn = (journal, options = {}) =>
  new Context({ env: journal.env(), cwd: journal.root }, engine, { audience: 'owner', ...options })
