// Who is signed in. A token lives in its tab, or on the device if the person asks for that.

const tokenKey = 'surefoot.token'
// Each sign-out changes this, so that it also ends a tab that was asleep at the time.
const epochKey = 'surefoot.epoch'

const epoch = (of: Storage) => of.getItem(epochKey) ?? ''
const listeners: (() => void)[] = []

export const session = {
  token: sessionStorage.getItem(tokenKey) ?? localStorage.getItem(tokenKey) ?? '',
  // A grant lasts minutes, so it is never stored.
  grant: '',
  keep(stay: boolean) {
    ;(stay ? localStorage : sessionStorage).setItem(tokenKey, session.token)
    sessionStorage.setItem(epochKey, epoch(localStorage))
  },
  /** onEnd adds a function that forgets what its module holds of the person. */
  onEnd(forget: () => void) {
    listeners.push(forget)
  },
  /** end signs this tab out. */
  end() {
    if (localStorage.getItem(tokenKey) === session.token) localStorage.removeItem(tokenKey)
    sessionStorage.removeItem(tokenKey)
    session.token = session.grant = ''
    for (const forget of listeners) forget()
  },
  /** signOut ends every tab of this browser. */
  signOut() {
    localStorage.removeItem(tokenKey)
    localStorage.setItem(epochKey, crypto.getRandomValues(new Uint32Array(2)).join())
    session.end()
  },
}

function followSignOut() {
  if (session.token && epoch(sessionStorage) !== epoch(localStorage)) session.end()
}

// A token on the device has outlived no sign-out.
if (!sessionStorage.getItem(tokenKey)) sessionStorage.setItem(epochKey, epoch(localStorage))
followSignOut()
addEventListener('storage', (event) => event.key === epochKey && followSignOut())
addEventListener('pageshow', followSignOut)
