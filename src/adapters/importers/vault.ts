/** Obsidian vaults and Logseq graphs, whose settings say how a day's file is named. */
import { posix } from 'node:path'
import type { Day } from '../../core/days.ts'
import { dayReader, fromLogseq, isDateToken, tokensOf } from '../../core/moment.ts'
import { monthNumber } from '../../features/imports/months.ts'
import { type Tree, textOf } from './source.ts'

export interface Vault {
  format: 'obsidian' | 'logseq'
  /** The day that a file's path names in the vault's own format. */
  dayOf(path: string): Day | undefined
}

const APPS = [
  { format: 'obsidian', settings: '.obsidian/daily-notes.json', naming: /"format"\s*:\s*"([^"]{1,80})"/ },
  { format: 'obsidian', settings: '.obsidian/app.json' },
  {
    format: 'logseq',
    settings: 'logseq/config.edn',
    naming: /^[^;\n]{0,20}:journal\/file-name-format\s+"([^"]{1,80})"/m,
  },
] as const

function namingOf(format: string): Vault['dayOf'] {
  const { source, whole, dayOf } = dayReader(format, monthNumber)
  if (!whole || tokensOf(format).filter(isDateToken).length > 8) return () => undefined
  const pattern = new RegExp(`(?:^|/)${source}\\.\\w+$`, 'i')
  return (path) => {
    const match = pattern.exec(path)
    return match ? dayOf(match) : undefined
  }
}

/** Finds the vault that a folder is in, at or below the top of the tree. */
export function vaultFinder(tree: Tree): (folder: string) => Promise<Vault | undefined> {
  const known = new Map<string, Vault | undefined>()
  async function lookFor(folder: string): Promise<Vault | undefined> {
    for (const app of APPS) {
      const settings = tree.at(posix.join(folder, app.settings))
      if (!settings) continue
      const naming = 'naming' in app ? app.naming.exec(await textOf(settings).catch(() => ''))?.[1] : undefined
      return {
        format: app.format,
        dayOf: namingOf(app.format === 'logseq' ? fromLogseq(naming ?? '') : (naming ?? '')),
      }
    }
    return folder === '.' ? undefined : vaultOf(posix.dirname(folder))
  }
  async function vaultOf(folder: string): Promise<Vault | undefined> {
    if (!known.has(folder)) known.set(folder, await lookFor(folder))
    return known.get(folder)
  }
  return vaultOf
}
