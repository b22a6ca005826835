/** Goes through the given paths, and hands each file to the importer that knows it. */
import { realpathSync } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import { originalOf } from '../../document/copies.ts'
import { findDate } from '../../features/imports/dates.ts'
import { areAlike, type Content } from '../../features/imports/entry.ts'
import { isApplePage, readApplePage } from './apple.ts'
import { readDaylioBackup } from './daylio-backup.ts'
import { readDaylioCsv } from './daylio-csv.ts'
import { DEVICE_EXPORT, readDevices } from './devices/read.ts'
import { openOnDisk } from './disk.ts'
import type { Harvest } from './harvest.ts'
import { readJrnlText } from './jrnl.ts'
import { readEncrypted, readJson } from './json.ts'
import {
  besideFile,
  causeOf,
  extensionOf,
  isSmall,
  openingOf,
  type SourceFile,
  type Tree,
  textOf,
  Unreadable,
} from './source.ts'
import { readText } from './text.ts'
import { type Vault, vaultFinder } from './vault.ts'
import { openZip, type ZipTree } from './zip.ts'

const TEXT = ['.md', '.markdown', '.mdown', '.mdx', '.txt', '.text', '.org', '.journal']
/** Kinds of file that may well hold a diary, and so are listed when they are not read. */
const DOCUMENTS = ['.adoc', '.rst', '.doc', '.docx', '.odt', '.pages', '.pdf', '.rtf', '.enex', '.xls', '.xlsx', '.zip']
const KINDS = [...TEXT, ...DOCUMENTS, '.json', '.age', '.daylio', '.csv', '.tsv', '.html', '.htm']
/** Logseq's old copies, Obsidian's drawings, and what Apple Journal puts beside its entries. */
const BYPRODUCT = /(?:^|\/)(?:logseq\/(?:bak|version-files)\/|Resources\/[^/]+\.json$)|\.excalidraw\.md$/
/** What an etrace folder keeps beside its notes. */
const ETRACE_FILES = /(?<=^|\/)(audits|recovered|presets|data|charts|attachments)\/.*/
const APP_EXPORT = /^(?:[^/]+\/)?(?:[^/]+\.json|backup\.daylio|Entries\/[^/]+\.html)$/i

/** Refuses a sync service's copy of another file here. `2024-03-01 2.md` with other words is a second entry. */
async function refuseCopy(file: SourceFile, isText: boolean, imported: (path: string) => SourceFile | undefined) {
  const path = originalOf(file.path)
  const original = path && !/ \d{3,}\.\w+$/.test(file.path) && imported(path)
  if (!original) return
  const saysSo = /conflict|-(?:DESKTOP|LAPTOP)-/i.test(file.path.slice(path.lastIndexOf('.')))
  const [copy = '', text = ''] = isText ? [await textOf(file), await textOf(original).catch(() => '')] : []
  if (!saysSo && !(isText && areAlike(copy, text))) return
  const known = new Set(text.split('\n').map((line) => line.trim()))
  const own = copy.split('\n').filter((line) => line.trim() !== '' && !known.has(line.trim())).length
  const lacks = own > 0 ? `, which lacks ${own} of its lines` : ''
  const way = own > 0 || !isText ? '; to have both, import it by itself' : ''
  throw new Unreadable(`a conflict copy of ${original.label}${lacks}${way}`)
}

function etraceFolderOf({ path }: SourceFile, tree: Tree): string | undefined {
  const folder = ETRACE_FILES.exec(path)?.[1]
  return folder && tree.at(path.replace(ETRACE_FILES, 'trace.toml')) ? folder : undefined
}

/** Files that are no diary, and are passed over without a word. */
function isBeside(file: SourceFile, tree: Tree): boolean {
  if (tree.single) return false
  const isAppleIndex =
    file.path.endsWith('index.html') && tree.files.some(({ path }) => path.startsWith(besideFile(file, 'Entries/')))
  const name = posix.basename(file.path)
  const mayBeDiary = KINDS.includes(extensionOf(name)) || (extensionOf(name) === '' && findDate(name)?.text === name)
  return (
    isAppleIndex ||
    ['presets', 'data'].includes(etraceFolderOf(file, tree) ?? '') ||
    BYPRODUCT.test(file.path) ||
    !mayBeDiary
  )
}

async function readFile(file: SourceFile, tree: Tree, vault: Vault | undefined, harvest: Harvest): Promise<void> {
  const extension = extensionOf(file.path)
  if (etraceFolderOf(file, tree)) throw new Unreadable('no note; to move a whole journal, use "etrace export"')
  if (extension === '.age' || (tree.single && (await beginsWith(file, 'age-encryption.org/'))))
    return readEncrypted(file, tree, harvest)
  if (extension === '.json') return readJson(file, tree, harvest)
  if (extension === '.daylio') return readDaylioBackup(file, tree, harvest)
  if (extension === '.csv' || extension === '.tsv') {
    if (await readDaylioCsv(file, await openingOf(file), harvest)) return
    throw new Unreadable(
      `not Daylio's CSV, whose header has the columns full_date and mood, nor a device's; for any other, give --date-column HEADER`,
    )
  }
  if (extension === '.html' || extension === '.htm') {
    const html = await textOf(file)
    if (isApplePage(html)) return readApplePage(file, html, tree, harvest)
    throw new Unreadable('not a page of Apple Journal; save it as Markdown or text')
  }
  if (TEXT.includes(extension) || extension === '') {
    const opening = await openingOf(file)
    if (extension === '.txt' && (await readDaylioCsv(file, opening, harvest))) return
    if (!(vault && extension === '.md') && (await readJrnlText(file, opening, harvest))) return
    readText(file, isSmall(file) ? opening : await textOf(file), tree, vault, harvest)
  } else if (extension === '.zip') throw new Unreadable('a zip inside a zip; unpack the outer one first')
  else throw new Unreadable(`${extension} files are not read; save it as Markdown or text`)
}

async function beginsWith(file: SourceFile, mark: string): Promise<boolean> {
  for await (const chunk of file.stream()) return chunk.toString('latin1', 0, mark.length) === mark
  return false
}

const isZip = async (file: SourceFile) =>
  extensionOf(file.path) === '.zip' || (extensionOf(file.path) === '.daylio' && (await beginsWith(file, 'PK')))

/** Zips stay open, since attachments are read later: close them through `zips`. */
export async function readPaths(
  paths: string[],
  harvest: Harvest,
  zips: ZipTree[],
  progress: (step: { done: number; total: number; label: string }) => void,
): Promise<void> {
  const unread: { file: SourceFile; reason: string }[] = []
  const named = new Set(paths.map((path) => join(realpathSync(dirname(path)), basename(path))))

  async function readZip(path: string, label: string, isNamed: boolean): Promise<void> {
    const zip = await openZip(path, label, harvest.skipped)
    zips.push(zip)
    if (isNamed || zip.files.some(({ path }) => APP_EXPORT.test(path) || DEVICE_EXPORT.test(path))) await readTree(zip)
    else throw new Unreadable('a zip that no diary app made; name it on the command line to read it')
  }

  async function readTree(tree: Tree & { root?: string }): Promise<void> {
    const vaultOf = vaultFinder(tree)
    const { encoding } = harvest.options
    const imported = (path: string) => {
      const file = tree.at(path)
      return file && (!tree.single || named.has(file.origin)) ? { ...file, encoding } : undefined
    }
    const ofDevices = await readDevices(tree, harvest, progress)
    for (const [done, listed] of tree.files.entries()) {
      if (ofDevices.has(listed) || isBeside(listed, tree)) continue
      const file = { ...listed, encoding }
      const before = harvest.found() + unread.length
      if (done % 200 === 0) progress({ done, total: tree.files.length, label: `Reading ${file.label}` })
      try {
        await refuseCopy(file, TEXT.includes(extensionOf(file.path)), imported)
        if (tree.root === undefined || !(await isZip(file))) {
          await readFile(file, tree, await vaultOf(posix.dirname(file.path)), harvest)
        } else await readZip(join(tree.root, file.path), file.label, tree.single)
        if (harvest.found() + unread.length === before) throw new Unreadable('holds no entries')
      } catch (error) {
        unread.push({ file, reason: causeOf(error) })
      }
    }
  }

  for (const path of paths) await readTree(openOnDisk(path, harvest.skipped))
  const attached = new Set(harvest.contents.map((content: Content & { label?: string }) => content.label))
  for (const { file, reason } of unread) if (!attached.has(file.label)) harvest.skip(file.label, reason)
}
