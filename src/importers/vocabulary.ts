const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/**
 * Every word that an import goes by. To teach it another, add the word here, in its plain form.
 * docs/importing.md says where each group counts.
 */
export const vocabulary = {
  /** Verbs that remove, wherever in a name, an enum or a flag they stand. */
  removes: words(`
    deauthorize del delete deprovision deregister destroy erase evict expunge kick obliterate
    prune purge remove revoke rm rmdir shred terminate truncate uninstall unregister wipe`),

  /** Nouns that stand for those verbs: "schedule key deletion". */
  removals: words(`deletion destruction erasure eviction removal revocation termination`),

  /** Verbs that remove when they are the tool's own verb. */
  ends: words(`
    abandon archive ban cancel cleanup clear decommission detach disassociate discard disconnect
    dispose empty expire flush forget invalidate kill offboard redact retire teardown trash
    unassign unfollow unlink unpin unpublish unset unshare unstar unsubscribe void`),

  /** Of those, the ones that also remove as a flag, or as an enum's value: "in_trash". */
  bins: words(`archive clear discard trash`),

  /** Of `ends`, the ones that are often nouns or adjectives too. */
  endingNouns: words(`archive ban cleanup clear discard empty teardown trash void`),

  /** Verbs that remove only when a name or title also has one of `stores`. */
  emptiesStores: words(`clean drop reset`),
  stores: words(`
    all branch cache collection column data database db factory hard index keyspace namespace
    partition role schema table user view`),

  /** Verbs that change something. */
  changes: words(`
    abort accept acknowledge activate add adjust append apply approve assign attach authorize
    buy confirm create deactivate decline decrement deny disable dismiss edit enable enroll exec
    increment indicate initialize initiate inject insert install invoke join leave logoff logout
    modify move mute notify overwrite pause pay persist portforward promote provision publish
    reboot recreate redeploy regenerate register reinstall reject rename renew reopen replace
    rerun resend restart restore resume revert rollback rotate save send shutdown signout stop
    submit subscribe suspend toggle unarchive unblock undo unlock unmute upsert withdraw write`),

  /** Verbs that change something, but are often nouns, or said of a read: "merge request". */
  mayChange: words(`
    allocate associate attempt block book build call capture change charge checkout claim click
    clone close comment commit complete compose configure connect consume convert copy deploy
    dispatch draft drag duplicate emulate end enrich exchange execute fill finalize follow fork
    forward generate go grant handle hover import invite issue launch link lock login manage
    mark merge migrate navigate open order patch perform pin place play pop post press purchase
    push put rebase record redeem refresh refund release remember reply request reserve resize
    resolve restrict retry run scale schedule scroll select set share sign signin signup stage
    star start store swipe switch sync tag tap track transfer trigger turn type update upgrade
    upload vote`),

  /** Of the verbs that change, the ones that open the name of an ordinary create or update. */
  updates: words(`create edit replace set update`),

  /** Verbs that are nouns when one of `aspects` follows: "order details". */
  things: words(`
    book build call charge checkout claim comment commit deploy draft import invite issue link
    order purchase refund release request run schedule store tag track transfer vote`),
  aspects: words(`
    count detail history info information log metadata metric note overview progress result stat
    statistic status summary`),

  /** Verbs that say nothing of a class, and serve only to label a tool that writes. */
  labelVerbs: words(`
    adopt annotate answer award bill bookmark broadcast cast collect compile compress
    credit debit decrypt delegate deliver deposit donate draw drop encrypt escalate favorite file
    finish flag forecast freeze fund give grade hide hire hold index ingest label like log make
    map message name offer pack pair park pick plan prepare print process propose queue raise rate
    react receive recover reload remind rent repair report reset review scan seal sell settle
    ship snapshot snooze sort split swap train transcribe unfreeze unhide water`),

  /** Verbs that only look when what they act on is one of `results`: "run a query". */
  produces: words(`call capture convert execute generate perform resolve run select`),
  results: words(`chart check lookup preview query report screenshot search snapshot`),

  /** Verbs that show a POST to be a search, whose arguments are filters. */
  searches: words(`count fetch filter find get list paginate query read retrieve return search`),

  /** Verbs that only look. */
  reads: words(`
    analyze browse calculate check compare compute count crawl describe determine discover
    display download echo estimate evaluate explain export extract fetch filter find get inspect
    list load look lookup obtain paginate ping poll preview provide query read render retrieve
    return scrape search see show simulate suggest summarize take test translate validate verify
    view wait watch`),

  /** Words that come before a verb: "bulk delete". So does any that ends in "ly". */
  adverbs: words(`async auto batch bulk force hard mass soft`),

  /** After a verb that removes, these make it the name of a setting: "delete protection". */
  settings: words(`
    config configuration marker permission policy preview protection rule setting status`),

  /** Arguments that choose what a tool does. */
  selectors: words(`action cmd command method mode op operation subcommand verb`),

  /** Arguments that speak of removing without doing it: "events", "include_deleted". */
  mentions: words(`
    callback can cannot event exclude fallback filter hide ignore include keep never no non not
    notify permission prevent protect protection scope show skip sort trigger`),

  /** The last word, or two, of an argument that holds a credential. */
  credentials: words(`
    access_key account_key admin_key api_key app_key auth auth_code auth_key authorization
    authorization_code bearer card_number client_assertion code_verifier connection_string cookie
    credential cvc cvv encryption_key jwt license_key master_key otp pass passcode passphrase
    passwd password private_key pwd secret secret_key secret_value session_key signing_key
    subscription_key token totp`),

  /** Words that make a token a position or a count, and no credential: "page_token". */
  positions: words(`
    continuation continue cursor delta idempotency max next page pagination paging prev previous
    request resume scroll skip stop sync`),
};
