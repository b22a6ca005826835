/** Saves one setting, in a journal whose settings may not load yet. */
import { basename, join } from 'node:path'
import { EtraceError } from '../core/errors.ts'
import { followLinks, replaceFile } from '../store/disk.ts'
import { changeSetting } from '../store/settings/listing.ts'
import { noConfig } from '../store/settings/locate.ts'
import { URL_WITH_SECRET } from '../store/settings/settings.ts'
import type { Context } from './context.ts'

/** Whether the file lies in a journal that opens, and so can be written as any other file of it. */
function isInJournal(context: Context, path: string): boolean {
  try {
    return followLinks(path) === join(followLinks(context.read(({ root }) => root)), basename(path))
  } catch (error) {
    if (error instanceof EtraceError) return false
    throw error
  }
}

/** The history of writes keeps both versions, so a file with a password goes around it. */
function save(context: Context, path: string, before: string, text: string, key: string): void {
  const hasSecret = `${before}${text}`.split(/["'\s]/).some((word) => URL_WITH_SECRET.test(word))
  if (key !== 'data_dir' && !hasSecret && isInJournal(context, path))
    context.mutate((tx) => tx.writeFile(basename(path), text))
  else replaceFile(followLinks(path), text)
}

export function saveSetting(context: Context, change: { key: string; value?: string; local?: boolean }) {
  const { configPath, dryRun } = context
  if (!configPath) throw noConfig()
  const key = change.key.trim().toLowerCase().replaceAll('-', '_')
  const { path, before, text, value } = changeSetting(configPath, context.env, { ...change, key })
  const changed = text !== before
  if (changed && !dryRun) save(context, path, before, text, key)
  if (changed && key === 'data_dir') context.warn('no file was moved; the journal is now whatever that folder holds')
  // It has no diff, since the file may hold a password.
  const changes = changed ? [{ path: basename(path), action: before === '' ? 'create' : 'edit' }] : []
  return { key, value, file: path, changed, ...(dryRun && { changes }) }
}
