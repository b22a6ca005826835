import type { Section } from '../declaration.ts'

export const sharing: Section = {
  title: 'Mail, Notion and git',
  topics: {
    notion: { summary: 'Copy notes to Notion, one page a day', example: 'notion push --dry-run' },
  },
  commands: {
    'outreach check': () => import('../outreach/check.ts'),
    'notion push': () => import('../notion/push.ts'),
  },
}
