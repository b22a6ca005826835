/** In a folder that etrace adopted, a checkpoint holds the daily notes, their attachments and etrace's own files. */
import { basename } from 'node:path'
import { groupBy } from '../../core/order.ts'
import { originalOf } from '../../document/copies.ts'
import { isLogPath } from '../../features/merge/check.ts'
import { type Digester, noteDigests } from '../../journal/digests.ts'
import type { Journal } from '../../journal/journal.ts'
import { isDrawn } from './redraw.ts'

const OWN = /^(?:trace\.toml$|data\/(?:rules\.json$|\.gitattributes$|note-paths\/)|presets\/.*\.json$|recovered\/)/
const LINK =
  /\[\[([^\]|#\n]+)|\]\(<([^>\n]+)>|\]\(((?:[^()\s]|\([^()\s]*\))+)|^\[[^\]\n]+\]: *(\S+)|\bsrc="([^"\n]+)"/gm

const spelt = (path: string) => path.normalize().toLowerCase()
const unescaped = (target: string) =>
  target.replace(/(?:%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())

/** Each link's target without its leading dots: an app finds a file by the end of its path. */
const linkTargets: Digester<string[]> = {
  name: 'link-targets',
  digest: (note) =>
    [...note.bytes.toString().matchAll(LINK)]
      .map(([, ...forms]) => forms.find(Boolean) ?? '')
      .filter((target) => !target.includes('://'))
      .map((target) => spelt(unescaped(target.trim())).replace(/^(?:\.{0,2}\/)+|#.*|\\$/g, ''))
      .filter((target) => /\.\w+$/.test(target) && !target.endsWith('.md')),
}

/** Those of the paths that belong to the journal. Without adoption, that is all of them. */
export function ofTheJournal(folder: Journal, paths: string[]): string[] {
  const { sidecar, template_file } = folder.settings
  if (!sidecar) return paths
  let linked: Map<string, string[]> | undefined
  const isAttachment = (path: string) => {
    linked ??= groupBy(
      [...noteDigests(folder, linkTargets)].flat().flatMap(([, targets]) => targets),
      (target) => basename(target),
    )
    return linked.get(basename(spelt(path)))?.some((target) => `/${spelt(path)}`.endsWith(`/${target}`))
  }
  const isOwn = (path: string) => OWN.test(path) || isLogPath(path) || isDrawn(path) || path === template_file
  const isNote = (path: string) => folder.dayOfPath(path) ?? folder.dayOfPath(originalOf(path) ?? '')
  return paths.filter((path) => isOwn(path) || isNote(path) || (!path.startsWith('.') && isAttachment(path)))
}
