import type { Section } from '../../commands/declaration.ts'

export const sharing = {
  title: 'Mail, Notion and git',
  topics: {
    checkpoint: { summary: 'Commit to git, and sync with your other machines', example: 'checkpoint "a good week"' },
    notion: { summary: 'Copy notes to Notion, one page a day', example: 'notion push --dry-run' },
  },
  aliases: { sync: 'checkpoint --sync' },
  commands: {
    'outreach check': () => import('../../commands/outreach/check.ts'),
    checkpoint: () => import('../../commands/checkpoint.ts'),
    'notion push': () => import('../../commands/notion/push.ts'),
  },
} satisfies Section
