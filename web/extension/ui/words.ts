// Outcomes and times in plain words.

import type { Loss, Result, Run } from '../types'

export type Tone = 'good' | 'warn' | 'bad' | 'plain'

interface OutcomeText {
  tone: Tone
  title: string
  text: string
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)
export const sentence = (text: string) => capital(text).replace(/(?<![.!?])$/, '.')
export const counted = (n: number, one: string) => `${n} ${one}${n === 1 ? '' : 's'}`

/** Says how far off a moment is, as in "5 minutes ago" or "in 2 hours". */
export function relative(ms: number): string {
  const minutes = ms > 0 ? Math.ceil(ms / 60_000) : Math.trunc(ms / 60_000)
  const format = new Intl.RelativeTimeFormat('en')
  if (minutes === 0) return 'just now'
  if (Math.abs(minutes) < 90) return format.format(minutes, 'minute')
  if (Math.abs(minutes) < 48 * 60) return format.format(Math.round(minutes / 60), 'hour')
  return format.format(Math.round(minutes / 24 / 60), 'day')
}

const losses: Record<Loss, string> = {
  closed: 'The tab was closed.',
  cancelled: 'You told the browser to stop the debugging, which a run needs.',
  barred:
    'The browser took the page away from surefoot. It does so when another extension, such as a password manager, ' +
    'shows a menu in the page. Turn that off for this site.',
}

/** The engine's reason may end in advice for the command line. */
const reasonOf = (result: Result) => sentence(result.reason?.split(/; | \(--/)[0] ?? 'The run stopped')

function causeOf(run: Run, result: Result): string {
  if (run.loss) return losses[run.loss]
  switch (result.reasonCode) {
    case 'interrupted':
      return 'You stopped the run.'
    case 'element_changed':
      return result.drift?.found && result.drift.found !== result.drift.learned
        ? 'The page has changed, and what is there now is not what was learned.'
        : 'The page is not the one that was learned. If you are signed in, sign out and try again.'
    case 'foreign_host':
      return `The page leads to ${result.blockedHost}, which is not known to belong to ${run.site}.`
  }
  return reasonOf(result)
}

export function describeOutcome(run: Run, result: Result): OutcomeText {
  const later = result.retryAfter ? relative(result.retryAfter * 1000) : 'later'
  const sent = result.committed ? 'The form was sent, so check your inbox before you ask again.' : 'Nothing was sent.'
  const stopped = (tone: Tone, title: string) => ({ tone, title, text: `${causeOf(run, result)} ${sent}` })
  const what = run.loginType === 'magic_link' ? 'Sign-in link' : 'Reset'

  if (result.next === 'enter_code' || result.reasonCode === 'code_wanted') {
    const text = 'The site is mailing you a code. Its tab stays open: type the code there.'
    return { tone: 'good', title: 'Enter the code', text }
  }
  switch (result.outcome) {
    case 'success': {
      const next = result.conditional ? 'If the account exists, a mail is on its way. Open' : 'Open'
      if (result.next === 'use_new_password') {
        const text = `${next} the mail and sign in with the password in it. The old one may no longer work.`
        return { tone: 'good', title: 'New password sent', text }
      }
      const goal = what === 'Reset' ? ' to finish the reset' : ''
      return { tone: 'good', title: `${what} requested`, text: `${next} the link in the mail${goal}.` }
    }
    case 'unconfirmed':
      return {
        tone: 'warn',
        title: 'Not confirmed',
        text: `${causeOf(run, result)} The request may have gone out, so check your inbox before you ask again.`,
      }
    case 'no_account':
      return { tone: 'warn', title: 'No such account', text: 'Try another address, or your user name.' }
    case 'rate_limited':
      return { tone: 'warn', title: 'Too many requests', text: `The site asks you to wait. Try again ${later}.` }
    case 'captcha':
      return stopped('warn', 'The challenge was not passed')
    case 'needs_input':
      return { tone: 'warn', title: 'Your turn', text: `${reasonOf(result)} Go on by hand in its tab.` }
    case 'unreachable':
      return stopped('bad', 'The site is not answering')
  }
  if (result.reasonCode === 'cooldown') {
    const text = `A request for this account has just been made. Check your inbox; you can ask again ${later}.`
    return { tone: 'warn', title: 'Already requested', text }
  }
  return stopped(result.reasonCode === 'interrupted' || run.loss === 'closed' ? 'plain' : 'bad', 'Stopped')
}

/** Rewords a step of the engine, which names elements by their roles. */
export function stepInWords(text: string): string {
  return capital(
    text
      .replace(/^open https?:\/\//, 'open ')
      .replace(/^type the identity into/, 'fill')
      .replace(/^(\w+) (?:textbox|searchbox|combobox|button|link) (?=")/, '$1 ')
      .replace(/"(.*)"$/, '“$1”'),
  )
}

/** Writes the placeholders in a page's words as an editor marks a cut: __IDENTITY__ becomes [identity]. */
export function readable(words: string): string {
  return words.replace(/__([A-Z][A-Z0-9_]*?)__/g, (_, name: string) => `[${name.toLowerCase()}]`)
}
