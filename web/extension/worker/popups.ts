// Tells the tabs that a run's page opens from those that the person does, which name the same opener.

/** The page's event and the new tab arrive separately, in either order, within this time. */
const together = 2000

interface Opening {
  opener: number | undefined
  at: number
}

export class Popups {
  private asks: Opening[] = []
  private tabs: (Opening & { id: number })[] = []

  constructor(private readonly adopt: (tabId: number) => Promise<void>) {}

  asked(opener: number | undefined): void {
    this.asks.push({ opener, at: Date.now() })
    this.match()
  }

  created(tab: chrome.tabs.Tab): void {
    if (tab.id !== undefined) this.tabs.push({ id: tab.id, opener: tab.openerTabId, at: Date.now() })
    this.match()
  }

  private match(): void {
    const fresh = ({ at }: Opening) => Date.now() - at < together
    this.tabs = this.tabs.filter(fresh)
    this.asks = this.asks.filter(fresh).filter((ask) => {
      // A tab in a window of its own may name no opener.
      const tab = this.tabs.findLast(({ opener }) => opener === ask.opener || opener === undefined)
      if (!tab) return true
      this.tabs = this.tabs.filter((other) => other !== tab)
      // One that cannot be attached to is not followed, and the run stops for want of its next element.
      this.adopt(tab.id).catch(() => {})
      return false
    })
  }
}
