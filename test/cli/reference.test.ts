import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { writes } from '../../src/commands/declaration.ts'
import { loadCommand, SECTIONS } from '../../src/engine/catalogue.ts'
import { fieldFlags, positionalFlags } from '../../src/front/cli/flags.ts'
import { usageLine } from '../../src/front/cli/help.ts'

const PREFACE = `# Commands

\`etrace COMMAND --help\` explains each flag and gives examples, and \`etrace docs schema COMMAND\` describes a JSON FILE.
A command marked ✎ writes, and takes \`--dry-run\` and \`--expect-revision\`; see [the command line](command-line.md).
This page is made from the declarations by \`npx vitest run test/cli/reference -u\`.
`

async function row(name) {
  const command = await loadCommand(name)
  const words = positionalFlags(command).map(({ field }) => field)
  const flags = fieldFlags(command).filter(({ field, required }) => !required && !words.includes(field))
  const usage = usageLine(name, command).replace(/^etrace | \[flags\]$/g, '')
  return `| \`${usage}\`${writes(command) ? ' ✎' : ''} | ${command.summary} | ${flags.map((flag) => `\`--${flag.name}\``).join(' ')} |\n`
}

test('docs/commands.md is what the declarations say', async () => {
  let page = PREFACE
  for (const { title, commands } of SECTIONS) {
    const rows = await Promise.all(Object.keys(commands).map(row))
    page += `\n## ${title}\n\n| Command | Does | Flags |\n| --- | --- | --- |\n${rows.join('')}`
  }
  await expect(page).toMatchFileSnapshot('../../docs/commands.md')
})

test('every link in the manual leads to a file and a heading, and the README lists every page', () => {
  const root = new URL('../../', import.meta.url)
  const pages = readdirSync(new URL('docs', root)).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
  const anchors = (url) =>
    Array.from(
      readFileSync(url, 'utf8').matchAll(/^#+ (.*)/gm),
      ([, title]) =>
        `#${title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-')}`,
    )
  const broken = ['README.md', ...pages].flatMap((page) => {
    const prose = readFileSync(new URL(page, root), 'utf8').replace(/```[\s\S]*?```|`[^`\n]*`/g, '')
    return Array.from(prose.matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, link]) => link).flatMap((link) => {
      const target = new URL(link, new URL(page, root))
      return existsSync(target) && (!target.hash || anchors(target).includes(target.hash)) ? [] : `${page}: ${link}`
    })
  })
  expect(broken).toEqual([])
  const readme = readFileSync(new URL('README.md', root), 'utf8')
  expect(pages.filter((page) => !readme.includes(`(${page})`))).toEqual([])
})
