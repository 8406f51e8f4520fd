from django.http import HttpResponse


def shop(*args, **more):
    return HttpResponse("")
