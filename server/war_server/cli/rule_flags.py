"""The rules and the prepared deal that the flags ask for, checked before anything starts."""

import argparse

from war_protocol.command_line import UsageError, options_from, with_flag
from war_server.rules.deal_file import PreparedDeal, parse_deal
from war_server.rules.ruleset import Rules, RulesError, resolve


def rules_and_deal(flags: argparse.Namespace) -> tuple[Rules, PreparedDeal | None]:
    try:
        rules = resolve(options_from(flags))
        if flags.deal is None:
            return rules, None
        from war_server.adapters.files.text_files import decode_text, read_small_file

        deal = parse_deal(decode_text(read_small_file(flags.deal, "deal file")))
        deal.check_fits(rules)
    except RulesError as error:
        raise UsageError(with_flag(str(error), error.field)) from None
    except ValueError as error:
        raise UsageError(f"{flags.deal}: {error}") from None
    return rules, deal
