/** Writes an export. It appears whole or not at all. */
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'
import { createReadStream, createWriteStream, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { EtraceError } from '../../core/errors.ts'
import { archiveText, type Contents, type Range } from '../../features/exports/archive.ts'
import { bookText } from '../../features/exports/book.ts'
import { csvText } from '../../features/exports/csv.ts'
import type { Context } from '../context.ts'
import { earlierExport, refuseFewerDays, remember } from './earlier.ts'
import { fileParts, outputPath, writePieces } from './output.ts'
import { passphraseOf } from './passphrase.ts'

interface Wanted {
  out: string
  format: 'json' | 'csv' | 'markdown'
  range: Range
  force?: boolean
  /** Encrypts to these, or with the passphrase if there are none. */
  recipients?: string[]
}

/**
 * The journal is read in one synchronous pass, and age only takes a stream. In between, the text waits on disk under a
 * key that never leaves memory.
 */
async function sealer(context: Context, recipients: string[]) {
  const passphrase = passphraseOf(context)
  if (recipients.length === 0 && !passphrase) {
    const hint = 'give --recipient age1…, set ETRACE_PASSPHRASE, or type one in a terminal'
    throw new EtraceError('invalid_input', 'encrypt: needs a recipient or a passphrase', hint)
  }
  const encrypt = (await import('../../adapters/age.ts')).encrypter(recipients, passphrase)
  const key = randomBytes(32)
  let counter = randomBytes(16)
  return {
    scrambler() {
      counter = randomBytes(16)
      const cipher = createCipheriv('aes-256-ctr', key, counter)
      return (text: string) => cipher.update(text, 'utf8')
    },
    async seal(from: string, to: string) {
      const plain = createReadStream(from).compose(createDecipheriv('aes-256-ctr', key, counter))
      await pipeline(await encrypt(plain), createWriteStream(to, { flags: 'wx', mode: 0o600, flush: true }))
    },
  }
}

export async function runExport(context: Context, { out, format, range, force, recipients }: Wanted) {
  const { path, root } = context.read((folder) => outputPath(context, folder, out))
  const kind = recipients ? `encrypted ${format}` : format
  const earlier = force ? undefined : earlierExport(context, path, out, kind)
  const sealing = recipients && (await sealer(context, recipients))
  const temp = join(dirname(path), `.tmp-etrace-${process.pid}-${randomBytes(4).toString('hex')}`)
  const finished = sealing ? `${temp}-age` : temp
  try {
    const contents = context.read((folder) => {
      const made: Contents = { written: new Set(), recorded: new Set(), records: 0, files: 0 }
      const text = {
        json: () => archiveText(folder, range, (file) => fileParts(folder.absolute(file)), made),
        csv: () => csvText(folder, range, made),
        markdown: () => bookText(folder, range, relative(dirname(path), root).replaceAll(sep, '/'), made),
      }
      rmSync(temp, { force: true })
      writePieces(temp, text[format](), sealing?.scrambler())
      return made
    })
    if (earlier) refuseFewerDays(earlier, contents, out)
    await sealing?.seal(temp, finished)
    renameSync(finished, path)
    remember(context, path, kind, contents)
    const { written, records, files, rows } = contents
    return { path, notes: written.size, records, files, days: rows ?? written.size, bytes: statSync(path).size }
  } finally {
    for (const each of [temp, finished]) rmSync(each, { force: true })
  }
}
