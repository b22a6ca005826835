import type { Section } from '../declaration.ts'

export const sharing: Section = {
  title: 'Mail, Notion and git',
  topics: {
    checkpoint: { summary: 'Commit to git, and sync with your other machines', example: 'checkpoint "a good week"' },
    notion: { summary: 'Copy notes to Notion, one page a day', example: 'notion push --dry-run' },
  },
  commands: {
    'outreach check': () => import('../outreach/check.ts'),
    checkpoint: () => import('../checkpoint.ts'),
    'notion push': () => import('../notion/push.ts'),
  },
}
