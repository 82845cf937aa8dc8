const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/**
 * Every word that an import goes by. To teach it another, add the word here, in its plain form.
 * docs/importing.md says where each group counts.
 */
export const vocabulary = {
  /** Verbs that remove, wherever in a name, an enum or a flag they stand. */
  removes: words(`
    delete del remove rm rmdir destroy erase purge prune wipe revoke expunge obliterate shred
    uninstall unregister deregister deprovision deauthorize truncate terminate evict kick`),

  /** Verbs that remove when they are the tool's own verb. */
  ends: words(`
    abandon archive ban cancel clear cleanup decommission detach discard disassociate disconnect
    dispose empty expire flush forget invalidate kill offboard redact retire teardown trash
    unassign unfollow unlink unpin unpublish unset unshare unstar unsubscribe void`),

  /** Of those, the ones that also remove as a flag, or as an enum's value: "in_trash". */
  bins: words(`archive clear discard trash`),

  /** Verbs that remove only when a name or title also has one of `stores`. */
  emptiesStores: words(`drop reset clean`),
  stores: words(`
    all branch cache collection column data database db factory hard index keyspace namespace
    partition role schema table user view`),

  /** Verbs that change something. */
  changes: words(`
    abort accept acknowledge activate add append apply approve assign attach authorize buy create
    adjust confirm inject persist recreate redeploy reinstall rollback withdraw
    deactivate decline decrement deny disable dismiss edit enable enroll increment indicate
    initialize initiate insert install invoke join leave logoff logout modify move mute notify
    overwrite pause pay promote provision publish reboot regenerate register reject rename renew
    reopen replace rerun resend restart restore resume revert rotate save send shutdown signout
    stop submit subscribe suspend toggle unarchive unblock undo unlock unmute upsert write`),

  /** Verbs that change something, but are often nouns, or said of a read: "merge request". */
  mayChange: words(`
    allocate associate attempt block book build call capture change charge checkout claim click
    clone close comment commit complete configure connect consume convert copy deploy
    dispatch drag emulate end exchange execute fill finalize follow fork generate go grant handle
    hover import invite issue launch link lock login manage mark merge migrate navigate open order
    patch perform pin place pop post press push purchase put
    record redeem refresh refund release reply
    request reserve resize resolve restrict retry run scale schedule select set share sign signin
    signup star start switch sync tag transfer trigger turn type update upgrade upload vote`),

  /** Of the verbs that change, the ones that open the name of an ordinary create or update. */
  updates: words(`create edit replace set update`),

  /** Verbs that only look when what they act on is one of `results`: "run a query". */
  produces: words(`call capture convert execute generate perform resolve run select`),
  results: words(`chart check lookup preview query report screenshot search snapshot`),

  /** Verbs that show a POST to be a search, whose arguments are filters. */
  searches: words(`count fetch filter find get list paginate read retrieve return search query`),

  /** Verbs that only look. */
  reads: words(`
    analyze browse calculate check compare compute count describe determine discover display
    download estimate evaluate explain export fetch filter find get inspect list load look lookup
    obtain paginate ping poll preview provide query read render retrieve return search see show
    suggest summarize take test validate verify view wait watch`),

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
    access_key api_key apikey auth_code authorization authorization_code bearer card_number
    code_verifier connection_string cookie credential cvc cvv encryption_key jwt license_key otp
    pass passcode passphrase passwd password private_key pwd secret secret_key secret_value
    signing_key token`),

  /** Words that make a token a position or a count, and no credential: "page_token". */
  positions: words(`
    continuation continue cursor delta idempotency max next page pagination paging prev previous
    request resume scroll skip stop sync`),
};
