"""The host's settings, from the environment and from .env."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import Refusal

LogLevel = Annotated[
    Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_path: Path = Path("data/cheatdice.db")
    log_level: LogLevel = "INFO"
    shard_count: PositiveInt | None = None


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The value is left out: it could be a token pasted on the wrong line.
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        raise Refusal(f"{name} is not valid. {problem['msg']}: correct it in .env.") from None
    except (OSError, UnicodeDecodeError):
        raise Refusal("I cannot read .env. Make it readable, and save it as UTF-8.") from None
