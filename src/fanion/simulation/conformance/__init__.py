"""What the engine promises of every ruleset. Each check takes one, with any house rules, and raises on a fault."""

from fanion.simulation.conformance import answers, desk, erasure, ledgers, messages, progress, records, secrets

CHECKS = (
    progress.bots_finish_with_nothing_stuck,
    progress.bots_finish_when_seats_stay_silent,
    progress.everyone_agrees_on_what_is_waited_for,
    answers.every_offered_option_is_accepted,
    answers.junk_is_refused_and_changes_nothing,
    records.saving_and_loading_changes_nothing,
    records.the_same_seed_gives_the_same_campaign,
    records.replaying_the_commands_gives_the_same_state,
    records.the_journal_verifies_with_parts_withheld,
    desk.play_ends_at_live_pace,
    desk.play_ends_whatever_is_ruled,
    desk.play_ends_after_taking_over_from_paper,
    ledgers.ledgers_reconcile,
    secrets.secrets_do_not_show,
    erasure.an_erased_players_words_are_gone,
    messages.every_message_exists_in_both_languages,
    messages.everything_shown_can_be_worded,
)
