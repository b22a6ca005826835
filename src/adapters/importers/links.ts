/** The files that a Markdown or Org note links to. */
import { posix } from 'node:path'
import { proseOf } from '../../document/markdown.ts'
import type { Attachment } from '../../features/imports/entry.ts'
import { besideFile, extensionOf, type SourceFile, type Tree } from './source.ts'

const WIKI_LINK = String.raw`\[\[(?:file:)?(?<name>[^[\]|#\n]{1,300})(?:#[^[\]|\n]{0,100})?(?:(?:\||\]\[)(?<alias>[^[\]\n]{0,300}))?\]\]`
const MARKDOWN_LINK = String.raw`\[(?<caption>[^[\]\n]{0,500})\]\((?:<(?<quoted>[^<>\n]{1,500})>|(?<target>(?:[^()\n"]|\([^()\n]{0,50}\)){1,500}))\)`
const TITLED_LINK = String.raw`\[(?<label>[^[\]\n]{0,500})\]\((?<titled>[^()\s]{1,500}) "(?<title>[^"[\]\n]{0,300})"\)`
const LINK = new RegExp(`!?(?:${WIKI_LINK}|${MARKDOWN_LINK}|${TITLED_LINK})`, 'g')
const PAGES = ['', '.md', '.markdown', '.org']

/** The relative path that a link names; undefined for an address or an absolute path. */
export function decodedLink(link: string): string | undefined {
  if (/^(?:[a-z][a-z\d+.-]*:|[/#])/i.test(link)) return undefined
  try {
    return decodeURIComponent(link)
  } catch {
    return link
  }
}

export function linkedFiles(text: string, file: SourceFile, tree: Tree): Attachment[] {
  if (!text.includes('](') && !text.includes('[[')) return []
  const prose = proseOf(text)
  return [...text.matchAll(LINK)].flatMap(({ 0: whole, groups = {}, index }): Attachment | [] => {
    const path = groups.name?.trim() ?? decodedLink((groups.quoted ?? groups.target ?? groups.titled ?? '').trim())
    const inCode = prose[index] !== whole[0]
    if (!path || inCode || PAGES.includes(extensionOf(path))) return []
    const name = posix.basename(path)
    const content = tree.at(besideFile(file, path)) ?? tree.at(path) ?? tree.named(name)
    const embedded = whole.startsWith('!')
    // `[[Dr. Who]]` is a page that was never written, not a lost file.
    if (!content && (!embedded || extensionOf(path).includes(' '))) return []
    const caption = groups.alias ?? groups.caption ?? [groups.label, groups.title].filter(Boolean).join(': ')
    const link = { start: index, end: index + whole.length, caption, embedded }
    return { name, content, link }
  })
}
