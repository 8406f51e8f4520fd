from django.http import HttpResponse


def builder(*args, **more):
    return HttpResponse("")
