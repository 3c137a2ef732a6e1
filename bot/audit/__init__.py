"""Tests whether dice are fair. The four names exported here are public, and stay compatible."""

from bot.audit.verdict import Audit, Verdict, audit_faces, audit_pairs

__all__ = ["Audit", "Verdict", "audit_faces", "audit_pairs"]
