/** Saves one setting, in a journal whose settings may not load yet. */
import { basename } from 'node:path'
import { followLinks, replaceFile } from '../store/disk.ts'
import { changeSetting } from '../store/settings/listing.ts'
import { noConfig } from '../store/settings/locate.ts'
import type { Context } from './context.ts'

export function saveSetting(context: Context, change: { key: string; value?: string; local?: boolean }) {
  const { configPath, dryRun } = context
  if (!configPath) throw noConfig()
  const key = change.key.trim().toLowerCase().replaceAll('-', '_')
  const { path, before, text, value } = changeSetting(configPath, context.env, { ...change, key })
  const changed = text !== before
  if (changed && !dryRun) replaceFile(followLinks(path), text)
  if (changed && key === 'data_dir') context.warn('no file was moved; the journal is now whatever that folder holds')
  // It has no diff, since the file may hold a password.
  const changes = changed ? [{ path: basename(path), action: before === '' ? 'create' : 'edit' }] : []
  return { key, value, file: path, changed, ...(dryRun && { changes }) }
}
