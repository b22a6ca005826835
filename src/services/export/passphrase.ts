/** A backup's passphrase. It is no input field, since a flag would put it into the shell's history. */
import { EtraceError } from '../../core/errors.ts'
import type { Terminal } from '../../terminal/terminal.ts'
import type { Context } from '../context.ts'

const typed = new WeakMap<Context, string>()

export const passphraseOf = (context: Context): string | undefined =>
  context.env.ETRACE_PASSPHRASE || typed.get(context) || undefined

/** A new one is asked for twice: a typo would lock the backup for good. */
export async function askPassphrase(terminal: Terminal, context: Context, { isNew = false } = {}): Promise<void> {
  if (!terminal.interactive || passphraseOf(context)) return
  const passphrase = await terminal.ask('Passphrase:', { hidden: true })
  if (isNew && passphrase && passphrase !== (await terminal.ask('The same again:', { hidden: true })))
    throw new EtraceError('invalid_input', 'passphrase: the two differ; nothing was written')
  typed.set(context, passphrase)
}
